# The bundled brand catalogue. docs/enrichment.md gives the format and the matching rules.
brands:
  - id: sberbank
    name: Сбербанк
    sector: banks
    aliases: [Сбер, Сбер Банк, Сбербанк России, Сбербанк РФ, Сберегательный банк, Sberbank, Sber]
    except: [Сбербанк-Арена]
  - id: vtb
    name: ВТБ
    sector: banks
    aliases: [ВТБ 24, Банк ВТБ, Банк ВТБ 24, Внешторгбанк, VTB, VTB 24, VTB Bank, "@bankvtb"]
    except: [ВТБ-Арена, Лига ВТБ, VTB Arena, VTB United League]
  - id: gazprombank
    name: Газпромбанк
    sector: banks
    aliases: [Газпром банк, ГПБ, Gazprombank]
  - id: alfabank
    name: Альфа-Банк
    sector: banks
    aliases: [Альфа, Альфа-Клик, Alfa-Bank, Alfa]
    except:
      - альфа-версия
      - альфа-тест
      - альфа-тестирование
      - альфа-самец
      - альфа-самца
      - альфа-частица
      - альфа-частицы
      - альфа-излучение
      - альфа-канал
      - альфа и омега
      - Альфа Центавра
      - Альфа Ромео
      - Альфа Страхование
      - Альфа-Групп
      - группа Альфа
      - спецназ Альфа
      - поколение альфа
      - Alfa Romeo
  - id: bankmoskvy
    name: Банк Москвы
    sector: banks
    aliases: [Bank of Moscow, Bank Moskvy, "@bm_twit"]
  - id: raiffeisen
    name: Райффайзен
    sector: banks
    aliases:
      [Райффайзен Банк, Райфайзен, Райфайзен Банк, Райф, Райфф, Raiffeisen, Raiffeisen Bank]
  - id: uralsib
    name: Уралсиб
    sector: banks
    aliases: [Уралсиб Банк, Банк Уралсиб, Uralsib]
  - id: rshb
    name: Россельхозбанк
    sector: banks
    aliases: [Россельхоз банк, Росельхозбанк, Россельхоз, РСХБ, Rosselkhozbank, RSHB]
  - id: tbank
    name: Т-Банк
    sector: banks
    aliases: [Тинькофф, Тинькофф Банк, Тинькоф, T-Bank, Tinkoff, Tinkoff Bank]
  - id: sovcombank
    name: Совкомбанк
    sector: banks
    aliases: [Sovcombank]
  - id: psb
    name: Промсвязьбанк
    sector: banks
    aliases: [ПСБ, Promsvyazbank]
  - id: rosbank
    name: Росбанк
    sector: banks
    aliases: [Rosbank]
  - id: mkb
    name: Московский кредитный банк
    sector: banks
    aliases: [Credit Bank of Moscow, "@mkb_ru"]
  - id: beeline
    name: Билайн
    sector: telecom
    aliases: [Билаин, Вымпелком, Пчелайн, Beeline, VimpelCom]
  - id: mts
    name: МТС
    sector: telecom
    aliases: [Мобильные ТелеСистемы, MTS]
  - id: megafon
    name: МегаФон
    sector: telecom
    aliases: [Megafon]
  - id: tele2
    name: Tele2
    sector: telecom
    aliases: [Теле2, Теледва, Т2 Мобайл]
  - id: rostelecom
    name: Ростелеком
    sector: telecom
    aliases: [Rostelecom]
  - id: yota
    name: Yota
    sector: telecom
    aliases: [Йота]
    except: [на йоту]
  - id: komstar
    name: Комстар
    sector: telecom
    aliases: [Comstar, Komstar]
  - id: skylink
    name: Скай Линк
    sector: telecom
    aliases: [Sky Link]
