# The bundled brand catalogue. docs/morphology.md gives the format and the matching rules.
brands:
  - id: sberbank
    name: Сбербанк
    sector: banks
    aliases: [Сбер, Сбер Банк, Сбербанк России, Сбербанк РФ, Сберегательный банк, Sberbank, Sber]
    except: [Сбербанк-Арена]
    accounts: [sberbank]
  - id: vtb
    name: ВТБ
    sector: banks
    aliases: [ВТБ 24, Банк ВТБ, Банк ВТБ 24, Внешторгбанк, VTB, VTB 24, VTB Bank, "@bankvtb"]
    except: [ВТБ-Арена, Лига ВТБ, VTB Arena, VTB United League]
    accounts: [vtb]
  - id: gazprombank
    name: Газпромбанк
    sector: banks
    aliases: [Газпром банк, ГПБ, Gazprombank]
    accounts: [gazprombank]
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
    accounts: [alfa_bank, alfabank, alfabank_ru]
  - id: bankmoskvy
    name: Банк Москвы
    sector: banks
    aliases: [Bank of Moscow, Bank Moskvy, "@bm_twit"]
  - id: raiffeisen
    name: Райффайзен
    sector: banks
    aliases:
      [Райффайзен Банк, Райфайзен, Райфайзен Банк, Райф, Райфф, Raiffeisen, Raiffeisen Bank]
    accounts: [raiffeisen_ru]
  - id: uralsib
    name: Уралсиб
    sector: banks
    aliases: [Уралсиб Банк, Банк Уралсиб, Uralsib]
    accounts: [uralsib, bank_uralsib]
  - id: rshb
    name: Россельхозбанк
    sector: banks
    aliases: [Россельхоз банк, Росельхозбанк, Россельхоз, РСХБ, Rosselkhozbank, RSHB]
    accounts: [rshb, rshb_ru]
  - id: tbank
    name: Т-Банк
    sector: banks
    aliases: [Тинькофф, Тинькофф Банк, Тинькоф, T-Bank, Tinkoff, Tinkoff Bank]
    accounts: [tbank, tinkoff_bank, tinkoffbank, tcsbank]
  - id: sovcombank
    name: Совкомбанк
    sector: banks
    aliases: [Sovcombank]
    accounts: [sovcombank]
  - id: psb
    name: Промсвязьбанк
    sector: banks
    aliases: [ПСБ, Promsvyazbank]
    accounts: [psbank]
  - id: rosbank
    name: Росбанк
    sector: banks
    aliases: [Rosbank]
    accounts: [rosbank]
  - id: mkb
    name: Московский кредитный банк
    sector: banks
    aliases: [Credit Bank of Moscow, "@mkb_ru"]
  - id: beeline
    name: Билайн
    sector: telecom
    aliases: [Билаин, Вымпелком, Пчелайн, Beeline, VimpelCom]
    accounts: [beeline_rus, beeline, beeline_sib]
  - id: mts
    name: МТС
    sector: telecom
    aliases: [Мобильные ТелеСистемы, MTS]
    accounts: [ru_mts, mts]
  - id: megafon
    name: МегаФон
    sector: telecom
    aliases: [Megafon]
    accounts:
      - megafonru
      - megafon
      - megafonhelp
      - megafon_sz
      - megafon_sz_help
      - megafon_cf_help
      - megafonural
      - megafonuralhelp
      - megafonvolga
      - megafondv_help
  - id: tele2
    name: Tele2
    sector: telecom
    aliases: [Теле2, Теледва, Т2 Мобайл]
    accounts: [tele2russia, tele2_ru]
  - id: rostelecom
    name: Ростелеком
    sector: telecom
    aliases: [Rostelecom]
    accounts:
      - rostelecom
      - rostelecom_news
      - rostelecom_fe
      - rostelecom_ural
      - rostelecomsouth
  - id: yota
    name: Yota
    sector: telecom
    aliases: [Йота]
    except: [на йоту]
    accounts: [yota_russia]
  - id: komstar
    name: Комстар
    sector: telecom
    aliases: [Comstar, Komstar]
  - id: skylink
    name: Скай Линк
    sector: telecom
    aliases: [Sky Link]
